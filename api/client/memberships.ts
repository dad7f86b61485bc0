import { membershipsMap } from '#map/memberships.ts';
import { endpointsFrom } from './from-map.ts';

export const membershipsApi = endpointsFrom(membershipsMap);
