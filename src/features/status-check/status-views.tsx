import { Box, Button, Stack, Text } from '@chakra-ui/react';
import { CircleX, Clock } from 'lucide-react';
import type { ReactElement } from 'react';
import * as v from 'valibot';
import { ANSWER_LIMIT, answerField, type ApplicationStatus } from '#model/requests/requests.ts';
import { FlowEnd } from '#shared/sign-in/flow-end.tsx';
import { ContactLink } from '#shared/site/contact-link.tsx';
import { StatusBadge } from '#shared/status-badge.tsx';
import { Form, FormFailure, type Submission, SubmitButton } from '#ui/forms/form.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { ButtonLink } from '#ui/links.tsx';
import { Outcome } from '#ui/outcome.tsx';
import { SheetPage } from '#ui/panel.tsx';

function StaffComment({ children }: { children: string }): ReactElement {
  return (
    <Box
      as="blockquote"
      bg="bg.muted"
      color="fg"
      px="4"
      py="3"
      rounded="l2"
      textStyle="sm"
      textAlign="start"
      whiteSpace="pre-wrap"
      overflowWrap="anywhere"
    >
      {children}
    </Box>
  );
}

export function Waiting(): ReactElement {
  return (
    <FlowEnd icon={Clock} tone="brand" title="Your request is pending">
      It is waiting to be reviewed, which may take a few days. You will get a mail when it has been decided.
      <Text mt="3">
        It is with the site's staff, whom you can reach at <ContactLink />.
      </Text>
    </FlowEnd>
  );
}

export function Answered(): ReactElement {
  return (
    <FlowEnd title="Thank you">Your response has been received. It may take a few days to review.</FlowEnd>
  );
}

export function Decided({ status, comment, username, account_status }: ApplicationStatus): ReactElement {
  if (account_status === 'closed') {
    const apply = <ButtonLink to="/request-account">Request an account</ButtonLink>;
    return (
      <Outcome icon={CircleX} tone="gray" title="Your account is closed" action={apply}>
        Your request was approved, but the account {username} has been closed since. You can request a new
        one, with another username.
      </Outcome>
    );
  }
  const title = `Your request was ${status}`;
  if (status === 'approved') {
    return (
      <FlowEnd title={title}>
        Your username is {username}. The approval mail tells you how to sign in.
      </FlowEnd>
    );
  }
  return (
    <FlowEnd icon={CircleX} tone="red" title={title}>
      <Stack gap="3">
        {comment && <StaffComment>{comment}</StaffComment>}
        <Text>
          If you have questions, write to <ContactLink />.
        </Text>
      </Stack>
    </FlowEnd>
  );
}

const answerSchema = v.object({ comment: answerField });

interface QuestionProps extends Submission {
  question: string;
  draft: string;
  onAnswer: (answer: string) => void;
  onVerifyAgain: () => void;
}

export function Question({
  question,
  draft,
  onAnswer,
  onVerifyAgain,
  ...submission
}: QuestionProps): ReactElement {
  return (
    <SheetPage
      title="More information is needed"
      description="Your request cannot be decided until you answer."
    >
      <Stack gap="3">
        <Text textStyle="sm">
          Status: <StatusBadge status="incomplete" />
        </Text>
        <StaffComment>{question}</StaffComment>
      </Stack>
      <Form
        schema={answerSchema}
        initialValues={{ comment: draft }}
        onSubmit={({ comment }) => onAnswer(comment)}
        {...submission}
      >
        <TextAreaField name="comment" label="Response" limit={ANSWER_LIMIT} rows={5} />
        <FormFailure />
        {submission.failure?.code === 401 ? (
          <Button onClick={onVerifyAgain}>Get a new code and keep my response</Button>
        ) : (
          <SubmitButton>Submit Response</SubmitButton>
        )}
      </Form>
    </SheetPage>
  );
}
