name: three58
description: Plays 3-5-8 against its rules service, from Flutter or plain Dart.
version: 3.0.0
publish_to: none
environment:
  sdk: ^3.7.0
