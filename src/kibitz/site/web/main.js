/** Starts the page with Kibitz on this device. */
import { transport } from "../js/transport.js";
import { call, openSocket, startEngine } from "./transport.js";

startEngine();
Object.assign(transport, { onDevice: true, fetch: call, socket: openSocket });
await import("../js/main.js");
