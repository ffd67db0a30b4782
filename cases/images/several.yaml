purpose: Several images, as PNG and JPEG and from earlier turns too, each reach the model in their place.
stream: [true]
turns:
  - history:
      - user: "<image:red.jpg> Keep this first picture in mind."
      - assistant: [{text: I have the first picture.}]
      - user: "<image:black.png>"
      - assistant: [{text: I have the second picture too.}]
    user: >-
      Here comes the third: <image:blue.png> And here are two more: <image:yellow.jpg> <image:red.jpg>
      Name the colours of all five pictures, in order.
    model:
      - text: Red, black, blue, yellow, red.
