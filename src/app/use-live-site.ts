import { useEffect, useState } from 'react';
import { useDispatch } from 'react-redux';
import { useLocation } from 'react-router';
import { api } from '#client/api.ts';
import { siteApi } from '#client/site.ts';
import type { Configuration } from '#model/configuration.ts';
import type { AppDispatch } from '#shared/sending/use-calls.ts';
import { useSite } from '#shared/site/site.ts';

const POLL_MS = 30_000;

/** For `refetchOnFocus`. RTK Query's `setupListeners` would do, but it would join the sign-in page's script. */
function useFocusReports(): void {
  const dispatch = useDispatch<AppDispatch>();
  useEffect(() => {
    const { onFocus, onFocusLost } = api.internalActions;
    const report = (): void => void dispatch(document.hidden ? onFocusLost() : onFocus());
    document.addEventListener('visibilitychange', report);
    return () => document.removeEventListener('visibilitychange', report);
  }, [dispatch]);
}

/**
 * The configuration, kept up with edits of the catalogue. Anyone may read it, so these calls do not count as activity
 * and keep no sign-in alive.
 */
export function useLiveSite(): Configuration {
  const atStart = useSite();
  useFocusReports();
  const { data, refetch } = siteApi.useGetConfigurationQuery(undefined, {
    pollingInterval: POLL_MS,
    skipPollingIfUnfocused: true,
    refetchOnFocus: true,
    // The page has just brought it.
    refetchOnMountOrArgChange: false,
  });
  const { key } = useLocation();
  const [firstKey] = useState(key);
  useEffect(() => {
    if (key !== firstKey) void refetch();
  }, [key, firstKey, refetch]);
  return data ?? atStart;
}
