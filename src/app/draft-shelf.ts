import { useMemo } from 'react';
import { useStore } from 'react-redux';
import type { DraftShelf } from '#ui/kept-draft.tsx';
import { type AppState, selectSession } from './store.ts';

const KEY = 'gatehouse.drafts';

type Drafts = Record<string, Record<string, unknown>>;

// Browsers that block storage throw. The draft is lost there, and nothing else.

/** Anyone else's drafts count as none, and go with the next write. */
function read(username: string): Drafts {
  try {
    const shelved = JSON.parse(sessionStorage.getItem(KEY) ?? '{}') as { username?: string; drafts: Drafts };
    return shelved.username === username ? shelved.drafts : {};
  } catch {
    return {};
  }
}

function write(username: string, drafts: Drafts): void {
  try {
    if (Object.keys(drafts).length === 0) sessionStorage.removeItem(KEY);
    else sessionStorage.setItem(KEY, JSON.stringify({ username, drafts }));
  } catch {
    // See above.
  }
}

/** Keeps, in this tab, the forms that were open when the person's sign-in ended under them. */
export function useDraftShelf(username: string | undefined): DraftShelf | undefined {
  const store = useStore<AppState>();
  return useMemo(() => {
    if (username === undefined) return undefined;
    return {
      offer(name, values) {
        const isSignedOut = selectSession(store.getState()).data?.username === undefined;
        if (isSignedOut) write(username, { ...read(username), [name]: values });
      },
      take(name) {
        const { [name]: draft, ...others } = read(username);
        write(username, others);
        return draft;
      },
    };
  }, [store, username]);
}
