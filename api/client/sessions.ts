import { sessionsMap } from '#map/sessions.ts';
import { endpointsFrom } from './from-map.ts';

export const sessionsApi = endpointsFrom(sessionsMap);
