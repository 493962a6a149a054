// Usage: npm run bun -- specs/acceptance/serve.ts [port]. The first line on stdout is the base URL.
import { control } from "./server/control";
import { feeds } from "./server/feeds";
import { files } from "./server/files";
import { listen } from "./server/http";
import { libraryApi } from "./server/library-api";
import { shop } from "./shop/routes";

listen(Number(process.argv[2] ?? 0), [control, shop, libraryApi, feeds, files]);
