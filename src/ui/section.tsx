import { Collapsible, Flex, Heading, Icon, Stack } from '@chakra-ui/react';
import { ChevronRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

/** A part of a page that can be folded away. It starts open. */
export function Section({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <Collapsible.Root as="section" aria-label={title} mt="2" defaultOpen>
      <Flex gap="3" align="center" justify="space-between" wrap="wrap">
        <Heading as="h2" size="lg">
          <Collapsible.Trigger
            className="group"
            display="flex"
            alignItems="center"
            gap="1.5"
            py="1"
            cursor="pointer"
            textAlign="start"
            rounded="l1"
            focusVisibleRing="outside"
          >
            <Icon
              as={ChevronRight}
              size="md"
              color="fg.muted"
              transition="rotate 0.15s"
              _groupExpanded={{ rotate: '90deg' }}
            />
            {title}
          </Collapsible.Trigger>
        </Heading>
        {actions}
      </Flex>
      <Collapsible.Content>
        <Stack gap="4" pt="3">
          {children}
        </Stack>
      </Collapsible.Content>
    </Collapsible.Root>
  );
}
