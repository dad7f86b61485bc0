import { ChakraProvider } from '@chakra-ui/react';
import createCache from '@emotion/cache';
import { CacheProvider } from '@emotion/react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Provider as StoreProvider } from 'react-redux';
import { Navigate, type RouteObject, useLocation, useRoutes } from 'react-router';
import type { Configuration } from '#model/configuration.ts';
import { SiteContext } from '#shared/site/site.ts';
import { SiteNameContext } from '#ui/document-title.ts';
import { type Portal, SetPortalContext } from './portal.tsx';
import type { AppStore } from './store.ts';

// The build draws the first screen with no document.
const nonce = globalThis.document?.querySelector<HTMLElement>('meta[property=csp-nonce]')?.nonce;
const styleCache = createCache({ key: 'css', nonce });

function Routes({ routes }: { routes: RouteObject[] }): ReactElement | null {
  const { pathname, search, hash } = useLocation();
  const screen = useRoutes(routes);
  // Links of the form /request-membership/{group}//{username} are in use.
  const collapsed = pathname.replaceAll(/\/{2,}/g, '/');
  return collapsed === pathname ? screen : <Navigate to={{ pathname: collapsed, search, hash }} replace />;
}

interface AppProps {
  store: AppStore;
  site: Configuration;
  /** The routes and theme to start with. The whole portal replaces the sign-in one when another screen is opened. */
  portal: Portal;
  /** Shown in place of the routes. */
  children?: ReactNode;
}

export function App({ store, site, portal, children }: AppProps): ReactElement {
  const [{ routes, system }, setPortal] = useState(portal);
  return (
    <StoreProvider store={store}>
      <CacheProvider value={styleCache}>
        <ChakraProvider value={system}>
          <SiteContext value={site}>
            <SiteNameContext value={`${site.brand} Website`}>
              <SetPortalContext value={setPortal}>{children ?? <Routes routes={routes} />}</SetPortalContext>
            </SiteNameContext>
          </SiteContext>
        </ChakraProvider>
      </CacheProvider>
    </StoreProvider>
  );
}
