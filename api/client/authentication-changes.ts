import { authenticationChangesMap } from '#map/authentication-changes.ts';
import { endpointsFrom } from './from-map.ts';

export const authenticationChangesApi = endpointsFrom(authenticationChangesMap);
