import { transferMap } from '#map/transfer.ts';
import { endpointsFrom } from './from-map.ts';

export const transferApi = endpointsFrom(transferMap);
