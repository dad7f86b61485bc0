import { Box, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';

interface ScrollingListProps {
  label: string;
  items: { title: string; detail: string }[];
}

/** For the people whom a step concerns, where there is little room. */
export function ScrollingList({ label, items }: ScrollingListProps): ReactElement {
  return (
    <Box as="ul" aria-label={label} tabIndex={0} maxH="56" overflowY="auto" borderWidth="1px" rounded="l2">
      {items.map(({ title, detail }) => (
        <Box as="li" key={`${title} ${detail}`} px="3" py="2" _notLast={{ borderBottomWidth: '1px' }}>
          <Text fontWeight="medium">{title}</Text>
          <Text color="fg.muted">{detail}</Text>
        </Box>
      ))}
    </Box>
  );
}
