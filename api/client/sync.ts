import { syncMap } from '#map/sync.ts';
import { endpointsFrom } from './from-map.ts';

export const syncApi = endpointsFrom(syncMap);
