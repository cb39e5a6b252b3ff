import { expect, test } from "vitest";
import { codeOf, ignore } from "./errors.ts";
import { explain, isLasting, retry } from "./retry.ts";
import { asLapsed } from "./secret.ts";

const options = () => ({ what: "work", logger: { warn: ignore }, signal: new AbortController().signal });

test.each([
  ["WRONGPASS invalid username-password pair or user is disabled.", "CREDENTIALS"],
  [
    "SASL SCRAM SHA512 authentication failed: Authentication failed during authentication due to invalid credentials",
    "CREDENTIALS",
  ],
  ["NOPERM this user has no permissions to run the 'mget' command", "PERMISSION"],
  ["MOVED 3999 127.0.0.1:6381", "CONFIG"],
  ["unable to verify the first certificate", "TLS"],
])("%s is lasting", (message, code) => {
  expect([codeOf(explain(new Error(message))), isLasting(new Error(message))]).toEqual([code, true]);
});

test.each([
  "SASL SCRAM SHA512 authentication failed: Closed connection",
  "SASL SCRAM SHA256 authentication failed: Connection error: read ECONNRESET",
  "SASL PLAIN authentication failed: Request SaslAuthenticate(key: 36, version: 1) timed out",
  "Too many Cluster redirections. Last error: ReplyError: MOVED 3999 127.0.0.1:6381",
  "LOADING Redis is loading the dataset in memory",
])("%s may mend itself", (message) => {
  expect(isLasting(new Error(message))).toBe(false);
});

test("retry goes on after lapsed credentials, and stops when fresh ones are refused", async () => {
  const refusal = new Error("WRONGPASS invalid username-password pair");
  const errors = [asLapsed(refusal), new Error("connect ECONNREFUSED"), refusal];
  await expect(retry(options(), () => Promise.reject(errors.shift()))).rejects.toMatchObject({ code: "CREDENTIALS" });
  expect(errors).toEqual([]);
});

test("with outlastsAll, retry goes on after a refusal, and logs its remedy", async () => {
  const causes = [];
  const logger = { warn: ({ cause }) => causes.push(cause) };
  const attempts = [() => Promise.reject(new Error("WRONGPASS invalid username-password pair")), async () => "done"];
  expect(await retry({ ...options(), logger, outlastsAll: true }, () => attempts.shift()())).toBe("done");
  expect(causes).toEqual([expect.stringContaining("Check the username and password")]);
});

test.each([
  ['database "shpo" does not exist', "3D000", /shpo.*database's name/],
  ['Unknown RESP type 69 "E". Please report this.', "", /no Redis/],
])("%s has a remedy, and is waited out", (message, code, remedy) => {
  const error = Object.assign(new Error(message), { code });
  expect([explain(error).message, isLasting(error)]).toEqual([expect.stringMatching(remedy), false]);
});
