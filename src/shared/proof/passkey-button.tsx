import { Button, type ButtonProps, Text } from '@chakra-ui/react';
import { KeyRound } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLocation } from 'react-router';
import { useSite } from '#shared/site/site.ts';
import { TextLink } from '#ui/links.tsx';

/** Whether this page is at the one address at which the site's passkeys work. */
export function useArePasskeysHere(): boolean {
  return useSite().passkey_origin === window.location.origin;
}

/** A button that leads to a passkey prompt. At another address, such as 127.0.0.1, a link to the right one. */
export function PasskeyButton({ children, ...props }: ButtonProps): ReactElement | null {
  const origin = useSite().passkey_origin;
  const { pathname, search } = useLocation();
  if (useArePasskeysHere()) {
    return (
      <Button loadingText={children} {...props}>
        <KeyRound /> {children}
      </Button>
    );
  }
  if (!origin) return null;
  return (
    <Text textStyle="sm" color="fg.muted">
      To use a passkey,{' '}
      <TextLink to={origin + pathname + search}>open this page at {new URL(origin).host}</TextLink>.
    </Text>
  );
}
