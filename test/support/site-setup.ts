// For each project whose tests start many sites in one process.
import providerContext from 'oidc-provider/lib/helpers/als.js';
import { afterEach, beforeEach } from 'vitest';
import { reuseRsaKeys } from './rsa-keys.ts';

beforeEach(reuseRsaKeys);

// On Node 20, an AsyncLocalStorage that has been used slows every promise of every later test, until it is disabled.
afterEach(() => providerContext.disable());
