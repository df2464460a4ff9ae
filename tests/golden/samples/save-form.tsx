import type { FormEvent } from "react";

export function SaveForm({ onSave }: { onSave: () => void }) {
  const handleSumbit = (event: FormEvent) => {
    event.preventDefault();
    onSave();
  };
  return <form onSubmit={handleSumbit} />;
}
