import { requestsMap } from '#map/requests.ts';
import { endpointsFrom } from './from-map.ts';

export const requestsApi = endpointsFrom(requestsMap);
