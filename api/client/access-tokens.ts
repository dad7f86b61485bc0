import { accessTokensMap } from '#map/access-tokens.ts';
import { endpointsFrom } from './from-map.ts';

export const accessTokensApi = endpointsFrom(accessTokensMap);
