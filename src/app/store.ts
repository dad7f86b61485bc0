import {
  combineSlices,
  configureStore,
  createListenerMiddleware,
  type EnhancedStore,
} from '@reduxjs/toolkit';
import { AntiForgeryToken } from '#client/anti-forgery-token.ts';
import { api, type ApiExtra } from '#client/api.ts';
import { sessionsApi } from '#client/sessions.ts';
import { siteApi } from '#client/site.ts';
import { feedbackSlice } from '#shared/feedback.ts';
import type { AppDispatch } from '#shared/sending/use-calls.ts';

const reducer = combineSlices(api, feedbackSlice);
export type AppState = ReturnType<typeof reducer>;
export type AppStore = { dispatch: AppDispatch } & EnhancedStore<AppState>;

export const selectSession = sessionsApi.endpoints.getSession.select();

export function createStore(): AppStore {
  const extraArgument: ApiExtra = { antiForgery: new AntiForgeryToken() };
  // Empties the cache whenever the signed-in person changes, so that no one sees the last person's data.
  const listener = createListenerMiddleware<AppState>();
  listener.startListening({
    matcher: sessionsApi.endpoints.getSession.matchFulfilled,
    effect: ({ payload }, { getOriginalState, dispatch }) => {
      extraArgument.account = payload.username;
      const before = selectSession(getOriginalState()).data?.username;
      if (before !== undefined && before !== payload.username) dispatch(api.util.resetApiState());
    },
  });

  listener.startListening({
    matcher: siteApi.endpoints.getConfiguration.matchFulfilled,
    effect: ({ payload }) => void (extraArgument.cardOrigin = payload.certificate_url),
  });
  return configureStore({
    reducer,
    // The development checks walk the whole cache on each action, and only RTK Query writes to it.
    middleware: (defaults) =>
      defaults({ thunk: { extraArgument }, immutableCheck: false, serializableCheck: false }).concat(
        listener.middleware,
        api.middleware,
      ),
    // Actions carry tokens and codes, which a browser extension would record.
    devTools: import.meta.env.DEV,
  });
}
