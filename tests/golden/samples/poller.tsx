import { useEffect } from "react";

export function Poller({ refresh }: { refresh: () => void }) {
  useEffect(() => {
    setInterval(refresh, 1000);
  }, [refresh]);
  return null;
}
