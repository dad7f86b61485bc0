import { createRequire } from 'node:module';

// Read at run time, as an import would put the whole file into the build.
export const { version: VERSION } = createRequire(import.meta.url)('#package') as { version: string };
