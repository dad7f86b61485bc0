import { Flex, Icon, Stack, Text } from '@chakra-ui/react';
import { ArrowRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Difference } from '#model/membership-difference.ts';
import { describeDifference } from '#model/membership-words.ts';

export function DifferenceList({ difference }: { difference: Difference }): ReactElement {
  return (
    <Stack as="ul" gap="2" textStyle="sm">
      {describeDifference(difference).map((text) => (
        <Flex as="li" key={text} gap="2" align="start">
          <Icon as={ArrowRight} size="sm" mt="0.5" color="brand.fg" />
          <Text fontWeight="medium" overflowWrap="anywhere">
            {text}
          </Text>
        </Flex>
      ))}
    </Stack>
  );
}
