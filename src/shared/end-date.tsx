import { Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';

/** A membership's end, as a note beneath its role. */
export function EndDate({ day }: { day: string | undefined }): ReactElement | null {
  if (!day) return null;
  return (
    <Text textStyle="xs" color="fg.muted" mt="1" whiteSpace="nowrap">
      ends <time dateTime={day}>{day}</time>
    </Text>
  );
}
