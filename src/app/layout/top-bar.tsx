import { Button, Flex, Image, Link, Text } from '@chakra-ui/react';
import { BookOpen, LogIn, LogOut } from 'lucide-react';
import { type ReactElement, type ReactNode, use } from 'react';
import { Link as RouterLink } from 'react-router';
import defaultLogo from '#app/favicon.svg?inline';
import { assetUrl } from '#client/site.ts';
import { useLoginPath } from '#shared/sign-in/deep-link.ts';
import { useSite } from '#shared/site/site.ts';
import { SiteNameContext } from '#ui/document-title.ts';
import { ColorModeButton } from './color-mode-button.tsx';

export const TOP_BAR_HEIGHT = '14';

const quiet = { variant: 'ghost', colorPalette: 'gray', size: 'sm', px: { base: '2', sm: '3' } } as const;

export function TopBar({ signedIn, start }: { signedIn: boolean; start?: ReactNode }): ReactElement {
  const site = useSite();
  const loginPath = useLoginPath();
  const logo = site.login_logo_filename ? assetUrl(site.login_logo_filename) : defaultLogo;
  return (
    <Flex
      as="header"
      position="sticky"
      top="0"
      zIndex="sticky"
      h={TOP_BAR_HEIGHT}
      px={{ base: '2', md: '5' }}
      gap="1"
      align="center"
      bg="bg.panel"
      borderBottomWidth="1px"
    >
      {start}
      <Link asChild color="fg" gap="2.5" minW="0" ms="1" me="auto" _hover={{ textDecoration: 'none' }}>
        <RouterLink to={signedIn ? '/profile' : loginPath}>
          {/* A known width keeps the name from moving when the picture arrives. */}
          <Image src={logo} alt="" h="7" w={logo === defaultLogo ? '7' : undefined} maxW="24" fit="contain" />
          <Text as="span" fontWeight="semibold" truncate>
            {use(SiteNameContext)}
          </Text>
        </RouterLink>
      </Link>
      {site.wiki_url && (
        <Button asChild {...quiet}>
          <a href={site.wiki_url} aria-label="Wiki">
            <BookOpen />
            <Text as="span" hideBelow="sm">
              Wiki
            </Text>
          </a>
        </Button>
      )}
      <ColorModeButton />
      <Button asChild {...quiet}>
        <RouterLink to={signedIn ? '/logout' : loginPath} aria-label={signedIn ? 'Logout' : 'Login'}>
          {signedIn ? <LogOut /> : <LogIn />}
          <Text as="span" hideBelow="sm">
            {signedIn ? 'Logout' : 'Login'}
          </Text>
        </RouterLink>
      </Button>
    </Flex>
  );
}
