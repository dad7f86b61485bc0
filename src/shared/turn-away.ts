import { useEffect, useEffectEvent } from 'react';
import { useDispatch } from 'react-redux';
import { useNavigate } from 'react-router';
import { feedbackSlice } from './feedback.ts';

/** Leads away from a page that the person may not open, and says so. */
export function TurnAway({ to }: { to: string }): null {
  const dispatch = useDispatch();
  const navigate = useNavigate();
  const leave = useEffectEvent(() => {
    dispatch(feedbackSlice.actions.turnedAway());
    void navigate(to, { replace: true });
  });
  useEffect(() => leave(), []);
  return null;
}
