import { securIdMap } from '#map/securid.ts';
import { endpointsFrom } from './from-map.ts';

export const securIdApi = endpointsFrom(securIdMap);
