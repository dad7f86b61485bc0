import { applicationsMap } from '#map/applications.ts';
import { endpointsFrom } from './from-map.ts';

export const applicationsApi = endpointsFrom(applicationsMap);
