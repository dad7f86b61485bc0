import { useDispatch } from 'react-redux';
import { useNavigate } from 'react-router';
import { feedbackSlice, useGoWithFeedback } from './feedback.ts';

/** Returns to the previous screen with a message, or goes to `fallback` if this one was opened from outside. */
export function useGoBack(fallback: string): (message: string, status?: 'success' | 'warning') => void {
  const dispatch = useDispatch();
  const navigate = useNavigate();
  const go = useGoWithFeedback();
  return (message, status = 'success') => {
    // The router numbers its history entries. A sign-in on the way replaces the first, and keeps its number.
    const { idx: index = 0 } = (window.history.state ?? {}) as { idx?: number };
    if (index === 0) return go(fallback, message, status);
    dispatch(feedbackSlice.actions.handedOver({ message, status }));
    void navigate(-1);
  };
}
