import { groupsMap } from '#map/groups.ts';
import { endpointsFrom } from './from-map.ts';

export const groupsApi = endpointsFrom(groupsMap);
