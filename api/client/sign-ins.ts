import { signInsMap } from '#map/sign-ins.ts';
import { endpointsFrom } from './from-map.ts';

export const signInsApi = endpointsFrom(signInsMap);
