// Where the library, programs and pictures come from: the server, or an export's files.

import { ExportedSite } from "./exported-site.js";
import { Server } from "./server.js";

export const connection = "export" in document.head.dataset ? new ExportedSite() : new Server();
