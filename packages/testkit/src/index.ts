export { type Check, register } from "./check.ts";
