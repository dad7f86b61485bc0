import { bulkMap } from '#map/bulk.ts';
import { endpointsFrom } from './from-map.ts';

export const bulkApi = endpointsFrom(bulkMap);
