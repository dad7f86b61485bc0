import { useLayoutEffect, useMemo, useRef } from 'react';
import { useStore } from 'react-redux';
import { useNavigationType } from 'react-router';
import { useSite } from '#shared/site/site.ts';
import { keepInTab, readFromTab } from '#shared/storage/tab-storage.ts';
import type { DraftStorage } from '#ui/forms/kept-draft.tsx';
import { type AppState, selectSession } from './store.ts';

type Drafts = Record<string, Record<string, unknown>>;

/** Another person's drafts are ignored, and the next write removes them. */
function read(username: string): Drafts {
  const stored = readFromTab('drafts') as { username: string; drafts: Drafts } | null;
  return stored?.username === username ? stored.drafts : {};
}

function write(username: string, drafts: Drafts): void {
  keepInTab('drafts', Object.keys(drafts).length > 0 ? { username, drafts } : undefined);
}

/**
 * Keeps what was typed into a form that closes too early. If the sign-in ended, it waits in the tab's storage until the
 * person is back. If they left the page, it waits in memory for Back or Forward, and so goes with the sign-in.
 * A hardened site keeps nothing past a sign-in's end.
 */
export function useDraftStorage(username: string | undefined): DraftStorage | undefined {
  const store = useStore<AppState>();
  const { is_hardened } = useSite();
  const navigationType = useNavigationType();
  const wentBack = useRef(false);
  useLayoutEffect(() => {
    wentBack.current = navigationType === 'POP';
  }, [navigationType]);

  return useMemo(() => {
    if (username === undefined) return undefined;
    const leftBehind = new Map<string, Drafts[string]>();
    return {
      offer(name, edits, isLeftUnsent) {
        const isSignedOut = selectSession(store.getState()).data?.username === undefined;
        if (isSignedOut && !is_hardened) write(username, { ...read(username), [name]: edits });
        if (!isSignedOut && isLeftUnsent) leftBehind.set(name, edits);
      },
      take(name) {
        const { [name]: interrupted, ...others } = read(username);
        write(username, others);
        const left = wentBack.current ? leftBehind.get(name) : undefined;
        leftBehind.delete(name);
        return interrupted ?? left;
      },
    };
  }, [store, username, is_hardened]);
}
