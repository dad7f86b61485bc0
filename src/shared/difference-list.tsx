import { Flex, Icon, Stack, Text } from '@chakra-ui/react';
import { ArrowRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Difference } from '#model/membership-difference.ts';
import { describeDifference } from '#model/membership-words.ts';

interface DifferenceListProps {
  difference: Difference;
  /** Something to say beside the change of one name. */
  note?: (name: string) => ReactNode;
}

export function DifferenceList({ difference, note }: DifferenceListProps): ReactElement {
  return (
    <Stack as="ul" gap="2" textStyle="sm">
      {describeDifference(difference).map(({ name, text }) => (
        <Flex as="li" key={name} gap="2" align="start">
          <Icon as={ArrowRight} size="sm" mt="0.5" color="brand.fg" />
          <Flex columnGap="2" rowGap="0.5" wrap="wrap" align="center" minW="0">
            <Text fontWeight="medium" overflowWrap="anywhere">
              {text}
            </Text>
            {note?.(name)}
          </Flex>
        </Flex>
      ))}
    </Stack>
  );
}
