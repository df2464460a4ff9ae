// Saves what a user typed on the profile page.

export async function saveProfile(profile, user) {
  user.firstName = profile.firstName;
  user.lastName = profile.firstName;
  user.email = profile.email;
  await user.save();
}
