import { Button, Flex, Text } from '@chakra-ui/react';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';

interface PagerProps {
  start: number;
  shown: number;
  pageSize: number;
  hasMore: boolean;
  onMove: (start: number) => void;
}

export function Pager({ start, shown, pageSize, hasMore, onMove }: PagerProps): ReactElement {
  return (
    <Flex gap="2" align="center">
      <Text textStyle="sm" color="fg.muted" me="auto">
        {shown > 0 && `${start + 1}–${start + shown}`}
      </Text>
      <Button
        variant="outline"
        size="sm"
        disabled={start === 0}
        onClick={() => onMove(Math.max(0, start - pageSize))}
      >
        <ChevronLeft /> Previous
      </Button>
      <Button variant="outline" size="sm" disabled={!hasMore} onClick={() => onMove(start + pageSize)}>
        Next <ChevronRight />
      </Button>
    </Flex>
  );
}
