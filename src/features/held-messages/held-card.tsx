import { Badge, Box, Flex, Heading, Icon, Stack, Text } from '@chakra-ui/react';
import { Paperclip } from 'lucide-react';
import type { ReactElement } from 'react';
import type { HeldAction, HeldMessage } from '#model/lists/held-messages.ts';
import { formatDateTime } from '#ui/data/dates.ts';
import { type Choice, RadioChoices } from '#ui/forms/radio-choices.tsx';
import { useFormField } from '#ui/forms/use-form-field.ts';
import { Surface } from '#ui/surface.tsx';
import { HeldBody } from './held-body.tsx';

const ACTIONS: Choice<HeldAction>[] = [
  { value: 'defer', label: 'Defer' },
  { value: 'discard', label: 'Discard' },
  { value: 'accept', label: 'Accept' },
  { value: 'always-accept', label: 'Always accept from this address' },
];

export function subjectOf({ subject }: HeldMessage): string {
  return subject || '(no subject)';
}

/** The prefix keeps the form from reading the id's first digits as a place in an array. */
export function actionKey({ id }: HeldMessage): string {
  return `message-${id}`;
}

export function HeldCard({ message }: { message: HeldMessage }): ReactElement {
  const { sender, hold_date, original_size, reason, msg, attachments, is_shortened } = message;
  const subject = subjectOf(message);
  const { input } = useFormField<HeldAction | ''>(`actions.${actionKey(message)}`);
  return (
    <Surface as="article" aria-label={subject} textStyle="sm">
      <Stack gap="3" p="4">
        <Box>
          <Heading as="h2" size="md">
            {subject}
          </Heading>
          <Flex columnGap="4" wrap="wrap" color="fg.muted">
            <Text color="fg" fontWeight="medium">
              {sender}
            </Text>
            <time dateTime={hold_date}>{formatDateTime(hold_date)}</time>
            <span>{original_size} KB</span>
          </Flex>
          {reason && <Text color="fg.muted">Reason held: {reason}</Text>}
        </Box>
        {msg && <HeldBody html={msg} title={`Message from ${sender}: ${subject}`} />}
        {is_shortened && <Text color="fg.muted">This message is too large to show in full.</Text>}
        {attachments.length > 0 && (
          <Flex as="ul" aria-label="Attachments" gap="1.5" wrap="wrap">
            {[...attachments.entries()].map(([place, name]) => (
              <Badge as="li" key={place} colorPalette="gray" variant="outline" whiteSpace="normal">
                <Icon as={Paperclip} size="xs" /> {name}
              </Badge>
            ))}
          </Flex>
        )}
      </Stack>
      <Box px="4" py="3" borderTopWidth="1px">
        <RadioChoices
          inline
          label={`Action for ${subject}`}
          choices={ACTIONS}
          value={input.value || 'defer'}
          onChange={input.onChange}
        />
      </Box>
    </Surface>
  );
}
