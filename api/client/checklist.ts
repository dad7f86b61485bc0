import { checklistMap } from '#map/checklist.ts';
import { endpointsFrom } from './from-map.ts';

export const checklistApi = endpointsFrom(checklistMap);
