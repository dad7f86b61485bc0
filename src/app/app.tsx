import { ChakraProvider } from '@chakra-ui/react';
import createCache from '@emotion/cache';
import { CacheProvider } from '@emotion/react';
import type { ReactElement, ReactNode } from 'react';
import { Provider as StoreProvider } from 'react-redux';
import { Navigate, useLocation, useRoutes } from 'react-router';
import type { Configuration } from '#model/configuration.ts';
import { SiteContext } from '#shared/site.ts';
import { SiteNameContext } from '#ui/page.tsx';
import { routes } from './routes.tsx';
import type { AppStore } from './store.ts';
import { system } from './theme.ts';

const nonce = document.querySelector<HTMLElement>('meta[property=csp-nonce]')?.nonce;
const styleCache = createCache({ key: 'css', nonce });

function Routes(): ReactElement | null {
  const { pathname, search, hash } = useLocation();
  const screen = useRoutes(routes);
  // Links of the form /request-membership/{group}//{username} are in use.
  const collapsed = pathname.replaceAll(/\/{2,}/g, '/');
  return collapsed === pathname ? screen : <Navigate to={{ pathname: collapsed, search, hash }} replace />;
}

interface AppProps {
  store: AppStore;
  site: Configuration;
  /** Shown in place of the routes. */
  children?: ReactNode;
}

export function App({ store, site, children = <Routes /> }: AppProps): ReactElement {
  return (
    <StoreProvider store={store}>
      <CacheProvider value={styleCache}>
        <ChakraProvider value={system}>
          <SiteContext value={site}>
            <SiteNameContext value={`${site.brand} Website`}>{children}</SiteNameContext>
          </SiteContext>
        </ChakraProvider>
      </CacheProvider>
    </StoreProvider>
  );
}
