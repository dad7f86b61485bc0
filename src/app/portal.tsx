import type { SystemContext } from '@chakra-ui/react';
import { createContext, type ReactElement, use, useEffect, useState } from 'react';
import type { RouteObject } from 'react-router';
import { SIGN_IN_PATHS } from '#model/first-screen.ts';
import { Loading } from '#ui/loading.tsx';
import { restoreFonts } from './first-screen/take-over.ts';
import { TopOnlyLayout } from './layout/top-only-layout.tsx';
import { signInRoutes } from './routing/sign-in-routes.tsx';
import { signInSystem } from './theme/sign-in-theme.ts';

/** A set of routes, and the Chakra theme that they need. The sign-in page starts with a small one, to load quickly. */
export interface Portal {
  routes: RouteObject[];
  system: SystemContext;
}

export const SetPortalContext = createContext<(portal: Portal) => void>(() => undefined);

const loadWholePortal = (): Promise<Portal> => import('./whole-portal.ts');

function OtherScreens(): ReactElement {
  const setPortal = use(SetPortalContext);
  const [failure, setFailure] = useState<Error>();
  useEffect(() => {
    restoreFonts();
    loadWholePortal().then(setPortal, setFailure);
  }, [setPortal]);
  if (failure) throw failure;
  return <Loading />;
}

export function signInPortal(): Portal {
  const children = [...signInRoutes, { path: '*', element: <OtherScreens /> }];
  return { routes: [{ element: <TopOnlyLayout />, children }], system: signInSystem() };
}

/** If the whole portal fails to load, this falls back on the sign-in one, whose layout can show the failure. */
export async function portalFor(path: string): Promise<Portal> {
  return SIGN_IN_PATHS.includes(path) ? signInPortal() : loadWholePortal().catch(signInPortal);
}
