crt_test(profile crt_profile crt_generator)
crt_embed(test_profile saved_profiles profile-format-1.ini)
crt_test(verdict crt_verdict)
