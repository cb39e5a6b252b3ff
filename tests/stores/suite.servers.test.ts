import { describeStore } from "./suite.ts";

describeStore("redis");
describeStore("ring");
describeStore("memcached");
