import { createContext, use } from 'react';
import { type Configuration, FALLBACK_CONFIGURATION } from '#model/configuration.ts';

export const SiteContext = createContext(FALLBACK_CONFIGURATION);

export function useSite(): Configuration {
  return use(SiteContext);
}
