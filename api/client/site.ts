import { siteMap } from '#map/site.ts';
import { endpointsFrom } from './from-map.ts';
import { networkFailure } from './send.ts';

export function assetUrl(fileName: string): string {
  return `/assets/${encodeURIComponent(fileName)}`;
}

export const siteApi = endpointsFrom(siteMap).injectEndpoints({
  endpoints: (build) => ({
    /** A file that the operator supplies. It is no call of the API, so it has no entry in the map. */
    getAssetText: build.query<string, string>({
      async queryFn(fileName) {
        try {
          const response = await fetch(new URL(assetUrl(fileName), window.location.origin));
          if (response.ok) return { data: await response.text() };
          return { error: { message: `${fileName} could not be loaded.`, code: response.status } };
        } catch (error) {
          return { error: networkFailure(error) };
        }
      },
    }),
  }),
});
