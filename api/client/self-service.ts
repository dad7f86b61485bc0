import { selfServiceMap } from '#map/self-service.ts';
import { endpointsFrom } from './from-map.ts';

export const selfServiceApi = endpointsFrom(selfServiceMap);
