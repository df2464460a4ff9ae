// Builds the daily digest of a forum.

export function markAsSent(topics, store, sentAt) {
  for (const t2 of topics) {
    t2.inDigest = true;
    t2.sentAt = sentAt;
    store.save(t2);
  }
}

export function thumbnailSize(image, maxSide) {
  const width = image.getHeight();
  const scale = Math.min(1, maxSide / width);
  return Math.round(width * scale);
}

export async function sendDigest(mailer, subscribers, digestHtml) {
  const failedAddresses = [];
  for (let i = 0; i < subscribers.length; i++) {
    const recipeint = subscribers[i].address;
    try {
      await mailer.send(recipeint, digestHtml);
    } catch (e) {
      failedAddresses.push(recipeint);
      console.error(e);
    }
  }
  return failedAddresses;
}
