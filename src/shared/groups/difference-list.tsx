import { Flex, Icon, Stack, Text } from '@chakra-ui/react';
import { ArrowRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Difference } from '#model/groups/membership-difference.ts';
import { describeEnd } from '#model/groups/membership-end.ts';
import { describeDifference } from '#model/groups/membership-words.ts';
import { useSite } from '#shared/site/site.ts';

export function DifferenceList({
  difference,
}: {
  difference: Difference & { ends_on?: string };
}): ReactElement {
  const site = useSite();
  const { ends_on } = difference;
  const lines = [
    ...describeDifference(difference, site),
    ...(ends_on === undefined ? [] : [describeEnd(ends_on)]),
  ];
  return (
    <Stack as="ul" gap="1" textStyle="sm">
      {lines.map((text) => (
        <Flex as="li" key={text} gap="2" align="start">
          <Icon as={ArrowRight} size="sm" mt="0.5" />
          <Text fontWeight="medium">{text}</Text>
        </Flex>
      ))}
    </Stack>
  );
}
