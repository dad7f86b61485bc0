import { Box, Flex, IconButton } from '@chakra-ui/react';
import { Menu, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useLocation } from 'react-router';
import { useLiveSite } from '#app/use-live-site.ts';
import { SiteContext } from '#shared/site/site.ts';
import { Screen, SkipLink } from './screen.tsx';
import { SideBar } from './side-bar.tsx';
import { TOP_BAR_HEIGHT, TopBar } from './top-bar.tsx';
import { useKeptFocus } from './use-kept-focus.ts';

export function SideBarLayout(): ReactElement {
  // On a narrow screen the menu takes the screen's place, until it is closed or a link is followed.
  const { key } = useLocation();
  const [openedAt, setOpenedAt] = useState<string>();
  const isOpen = openedAt === key;
  const site = useLiveSite();
  useKeptFocus();

  const menuButton = (
    <IconButton
      aria-label="Menu"
      aria-expanded={isOpen}
      hideFrom="lg"
      variant="ghost"
      colorPalette="gray"
      size="sm"
      onClick={() => setOpenedAt(isOpen ? undefined : key)}
    >
      {isOpen ? <X /> : <Menu />}
    </IconButton>
  );
  return (
    <SiteContext value={site}>
      <SkipLink />
      <Box display="contents" _print={{ display: 'none' }}>
        <TopBar signedIn start={menuButton} />
      </Box>
      <Flex align="start">
        <Box
          hideBelow={isOpen ? undefined : 'lg'}
          position="sticky"
          top={TOP_BAR_HEIGHT}
          h={`calc(100dvh - {sizes.${TOP_BAR_HEIGHT}})`}
          w={{ base: 'full', lg: '18rem' }}
          flexShrink="0"
          overflowY="auto"
          bg="bg.panel"
          borderEndWidth="1px"
          _print={{ display: 'none' }}
        >
          <SideBar />
        </Box>
        <Screen maxW="7xl" hideBelow={isOpen ? 'lg' : undefined} />
      </Flex>
    </SiteContext>
  );
}
