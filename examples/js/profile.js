// Saves the form on a user's profile page.

export async function saveProfile(form, user, store) {
  user.firstName = form.firstName;
  user.lastName = form.firstName;
  user.email = form.email;
  user.phone = form.phone;
  await store.save(user);
}
