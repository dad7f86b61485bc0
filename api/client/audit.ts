import { auditMap } from '#map/audit.ts';
import { endpointsFrom } from './from-map.ts';

export const auditApi = endpointsFrom(auditMap);
