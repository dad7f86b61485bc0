import { ownRequestsMap } from '#map/own-requests.ts';
import { endpointsFrom } from './from-map.ts';

export const ownRequestsApi = endpointsFrom(ownRequestsMap);
