name: React Navigation
languages: [TypeScript]
packages: ["@react-navigation/*"]
platforms: [ios, android]
rules:
  # A component that is itself a navigator only holds other screens.
  - call: "@react-navigation.*.create*Navigator.Navigator"
    router: ""
  - call: "@react-navigation.*.create*Navigator.Screen"
    screen:
      unless: "{0.component:component():routers}"
      name: "{0.name}"
      code: "{0.component:component|0.getComponent:component|0.children:component}"
  - call: "@react-navigation.*.create*Navigator"
    screen: {each: "{0.screens:keys}", name: "{$it}", code: "{0.screens[$it].screen:component|0.screens[$it]:component}"}
examples:
  - |
    screen Lamps
    screen Cart
    -- package.json --
    {"dependencies": {"@react-navigation/native-stack": "7"}}
    -- App.jsx --
    import { createNativeStackNavigator } from "@react-navigation/native-stack";
    const Stack = createNativeStackNavigator(), Lamps = () => <p />, Cart = () => <p />;
    const Shop = () => <Stack.Navigator><Stack.Screen name="Lamps" component={Lamps} /></Stack.Navigator>;
    export default () => <Stack.Navigator><Stack.Screen name="Shop" component={Shop} /></Stack.Navigator>;
    createNativeStackNavigator({ screens: { Cart: { screen: Cart } } });
