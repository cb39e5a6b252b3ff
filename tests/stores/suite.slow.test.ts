import { describeStore } from "./suite.ts";

describeStore("sentinel");
describeStore("cluster");
