import { subscriptionsMap } from '#map/subscriptions.ts';
import { endpointsFrom } from './from-map.ts';

export const subscriptionsApi = endpointsFrom(subscriptionsMap);
