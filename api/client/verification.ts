import { verificationMap } from '#map/verification.ts';
import { endpointsFrom } from './from-map.ts';

export const verificationApi = endpointsFrom(verificationMap);
