import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

// Read at run time, as an import would put the whole file into the build.
export const { version: VERSION } = require('#package') as { version: string };
